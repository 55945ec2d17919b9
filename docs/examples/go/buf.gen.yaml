version: v2
managed:
  enabled: true
  override:
    # Your module, and the folder in it that `out` names.
    - file_option: go_package_prefix
      value: example.com/club/gen
plugins:
  - local: protoc-gen-go
    out: gen
    opt: paths=source_relative
  - local: protoc-gen-go-grpc
    out: gen
    opt: paths=source_relative
