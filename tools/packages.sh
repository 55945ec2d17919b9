# shellcheck shell=bash
# The Debian packages that Brett needs, and how to get them. Sourced by ./run and by CI.

# Each entry is PACKAGE:PROOF. The proof is a command, a header, a pkg-config file or a Python
# module, which shows on other systems whether the package's contents are there.
# shellcheck disable=SC2034
build_packages=(
  g++:c++ cmake:cmake ninja-build:ninja protobuf-compiler:protoc
  protobuf-compiler-grpc:grpc_cpp_plugin libgrpc++-dev:grpcpp/grpcpp.h
  libprotobuf-dev:google/protobuf/message.h libcli11-dev:CLI/CLI.hpp
  nlohmann-json3-dev:nlohmann/json.hpp libsqlite3-dev:sqlite3.h libpq-dev:pg_config
  libssl-dev:openssl/ssl.h libspdlog-dev:spdlog/spdlog.h prometheus-cpp-dev:prometheus/registry.h
  libboost1.81-dev:boost/beast/version.hpp libboost-url1.81-dev:boost/url/parse.hpp
  libbrotli-dev:brotli/decode.h zlib1g-dev:zlib.h libedit-dev:histedit.h pkgconf:pkg-config
  libicu-dev:unicode/ucnv.h libcsv-dev:csv.h libre2-dev:re2/re2.h libeigen3-dev:eigen3.pc
)
# shellcheck disable=SC2034
test_packages=(
  ccache:ccache libgtest-dev:gtest/gtest.h libgmock-dev:gmock/gmock.h
  python3-grpcio:grpc.py python3-protobuf:google.protobuf.py python3-pytest:pytest.py
  grhino:gtp-rhino qemu-user:qemu-x86_64 postgresql:pg_ctlcluster sqlite3:sqlite3
  haproxy:haproxy nginx:nginx openssl:openssl curl:curl python3-pexpect:pexpect.py
  chromium:chromium chromium-driver:chromedriver python3-selenium:selenium.py
  fonts-dejavu-core:fc-list openssh-server:sshd openssh-client:ssh
  python3-build:build.util.py python3-setuptools:setuptools.py python3-wheel:wheel.py
  python3-venv:ensurepip.py mypy:mypy.py
)
# Other builds of Node bring their own npm, and conflict with Debian's.
command -v npm >/dev/null || test_packages+=(npm:npm)
# shellcheck disable=SC2034
deb_packages=(dpkg-dev:dpkg-shlibdeps file:file)

# Debian's Python, which sees Debian's modules whatever else is on the PATH.
python=${BRETT_PYTHON:-/usr/bin/python3}

has_proof() {
  case $1 in
    *.h | *.hpp) c++ -std=c++20 -E -x c++ -include "$1" /dev/null ;;
    *.pc) pkg-config --exists "${1%.pc}" ;;
    *.py) "$python" -c "import ${1%.py}" ;;
    *) PATH=$PATH:/usr/games:/usr/sbin command -v "$1" ;;
  esac >/dev/null 2>&1
}

# Installs those of the given entries that are missing. Writes to standard error only.
need_packages() {
  local entry missing=() as_root=()
  if ! command -v apt-get >/dev/null; then
    for entry in "$@"; do
      has_proof "${entry#*:}" || missing+=("  ${entry#*:} (in Debian: ${entry%%:*})")
    done
    [ ${#missing[@]} -eq 0 ] && return
    printf '%s\n' "There is no apt here. Install what provides these, and try again:" \
      "${missing[@]}" >&2
    return 1
  fi

  local installed
  installed=$(dpkg-query -W -f '${db:Status-Status} ${Package}\n' "${@%%:*}" 2>/dev/null || true)
  for entry in "${@%%:*}"; do
    grep -qxF "installed $entry" <<<"$installed" || missing+=("$entry")
  done
  [ ${#missing[@]} -eq 0 ] && return
  if [ "$(id -u)" -ne 0 ]; then
    if ! command -v sudo >/dev/null; then
      echo "Ask root to run: apt-get install ${missing[*]}" >&2
      return 1
    fi
    as_root=(sudo)
  fi
  echo "Installing ${missing[*]}" >&2
  "${as_root[@]}" apt-get update -q >&2 </dev/null
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -q -y --no-install-recommends "${missing[@]}" >&2 </dev/null
}
