version: v2
lint:
  use:
    - STANDARD
    - COMMENTS
  except:
    # Methods that read or change a resource return the resource itself, as Google's APIs do.
    - RPC_REQUEST_RESPONSE_UNIQUE
    - RPC_RESPONSE_STANDARD_NAME
# Against released.binpb. After a release that adds to the API, renew that with
#   buf build proto --exclude-source-info -o proto/released.binpb
breaking:
  use:
    - FILE
