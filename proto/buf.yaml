version: v2
lint:
  use:
    - STANDARD
    - COMMENTS
  except:
    # Methods that read or change a resource return the resource itself, as Google's APIs do.
    - RPC_REQUEST_RESPONSE_UNIQUE
    - RPC_RESPONSE_STANDARD_NAME
