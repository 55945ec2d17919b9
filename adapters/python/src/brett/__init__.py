"""A client of Brett, the engine and game host for Othello and Hatt over Hatt.

    with brett.Client.local() as client:
        print(client.suggest_move(position={"moves": ["f5", "d6"]}).candidates[0].move)

The API's messages are in `brett.v1`.
"""

from brett import v1
from brett._asyncio import AsyncClient
from brett._blocking import Client
from brett._errors import BrettError

__all__ = ["AsyncClient", "BrettError", "Client", "v1"]
