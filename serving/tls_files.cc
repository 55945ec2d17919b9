#include "serving/tls_files.h"

#include <openssl/err.h>
#include <openssl/ssl.h>
#include <unistd.h>

#include <memory>

#include "absl/cleanup/cleanup.h"
#include "base/files.h"
#include "base/status.h"
#include "base/text.h"

namespace brett {

absl::Status CheckTlsFiles(const std::string& certificate_file, const std::string& key_file,
                           const std::string& ca_file) {
  for (const std::string& path : {certificate_file, key_file, ca_file}) {
    if (!path.empty() && access(path.c_str(), R_OK) != 0) return FileError(path);
  }
  const std::unique_ptr<SSL_CTX, decltype(&SSL_CTX_free)> owner(SSL_CTX_new(TLS_method()),
                                                                SSL_CTX_free);
  SSL_CTX* const context = owner.get();
  const absl::Cleanup forget_errors = ERR_clear_error;
  // Or OpenSSL would ask at the terminal.
  SSL_CTX_set_default_passwd_cb(
      context, [](char* /*text*/, int /*size*/, int /*writing*/, void* /*data*/) { return 0; });

  if (!ca_file.empty() && SSL_CTX_load_verify_locations(context, ca_file.c_str(), nullptr) != 1) {
    return Invalid(Printable(ca_file), " holds no certificate in PEM form");
  }
  if (certificate_file.empty() != key_file.empty())
    return Invalid("a certificate and its key go together");
  if (certificate_file.empty()) return absl::OkStatus();
  if (SSL_CTX_use_PrivateKey_file(context, key_file.c_str(), SSL_FILETYPE_PEM) != 1) {
    return Invalid(Printable(key_file), " holds no private key in PEM form without a passphrase");
  }
  if (SSL_CTX_use_certificate_chain_file(context, certificate_file.c_str()) != 1) {
    return Invalid(Printable(certificate_file), " holds no usable certificate in PEM form");
  }
  if (SSL_CTX_check_private_key(context) == 1) return absl::OkStatus();
  return Invalid(Printable(key_file), " is not the key of ", Printable(certificate_file));
}

}  // namespace brett
