"""Every message and enum of the API. The build generates the modules beside this one."""

from brett.v1.error_pb2 import *  # noqa: F401, F403
from brett.v1.game_service_pb2 import *  # noqa: F401, F403
from brett.v1.position_pb2 import *  # noqa: F401, F403
from brett.v1.rules_service_pb2 import *  # noqa: F401, F403
from brett.v1.suggestion_service_pb2 import *  # noqa: F401, F403
