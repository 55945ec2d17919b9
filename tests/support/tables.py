"""Games for the page to show, made and read through the gateway."""

AI = {"ai": {"level": "1"}}


def create(web, headers=None, **game):
    return web.post("GameService/CreateGame", {"game": game, "seed": 1}, headers)["name"]


def hatt(web, start, seats=(), moves=(), **options):
    """Two people with a die of their own, unless told otherwise."""
    rules = {"gameType": "hatt", "options": {"players": "2", **options}}
    return create(web, position={"rules": rules, "start": start, "moves": moves}, seats=seats,
                  physicalDie=True)


def first_round(web, headers=None, **series):
    name = web.post("GameService/CreateSeries", {"series": {"roundCount": 2, **series}}, headers)
    return web.post("GameService/StartRound", {"name": name["name"]}, headers)


def stored(web, name):
    return web.post("GameService/GetGame", {"name": name})


def moves_in(web, name):
    return stored(web, name)["position"].get("moves", [])


def play(web, name, *moves):
    for move in moves:
        if move.isdigit():
            web.post("GameService/RollDie", {"name": name, "face": int(move)})
        else:
            web.post("GameService/ApplyMove", {"name": name, "move": move})


def sit(page, web, name):
    """Opens a game's table, and waits until it shows the game."""
    page.open(web, name)
    page.game_name()
    return name


def hold_timers(page):
    """From now on none of the page's short timers fires, until `release_timers`."""
    page.script("""
        const wait = setTimeout;
        const released = new Promise((resolve) => (window.releaseTimers = resolve));
        window.heldTimers = [];
        window.setTimeout = (then, ms) => {
          if (ms >= 5000) return wait(then, ms);
          heldTimers.push(ms);
          released.then(() => wait(then));
        }""")


def release_timers(page):
    page.script("releaseTimers()")
