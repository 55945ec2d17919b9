"""No move of Hatt over Hatt is played that was not meant, with a mouse or a finger."""

from selenium.webdriver import Keys

from support.tables import AI, hatt, hold_timers, moves_in, release_timers, sit, stored

LAP = {"start": "k2:r/j17:b r 2 0 r+20", "lap": "true"}


def selected(page):
    return page.script(
        "return document.querySelector('.selected')?.parentNode.getAttribute('data-key')")


def field(page, name):
    return page.middle(f'.field[data-field="{name}"]')


def test_a_click_on_the_chosen_pile_keeps_it(screen, web):
    name = sit(screen, web, hatt(web, "j7:r/j17:b r 3"))
    screen.pick("j7")
    assert selected(screen) == "j7"
    screen.pick("j4")
    screen.reaches(1)
    assert moves_in(web, name) == ["j7-j4"]


def test_a_click_beside_a_target_plays_nothing_and_keeps_the_pile(screen, web):
    name = sit(screen, web, hatt(web, "j7:r/j1:r/j17:b r 3"))
    screen.pick("j7")
    for neighbour in ("j5", "j3", "j11", "j9"):
        screen.stroke([field(screen, neighbour)])
        assert selected(screen) == "j7"
    # Nor does a press that slides onto a target from elsewhere.
    screen.stroke([field(screen, "g9"), field(screen, "h9")])
    screen.pick("k9")
    screen.reaches(1)
    assert moves_in(web, name) == ["j7-k9"]


def test_a_click_on_the_tip_of_an_own_tower_before_a_target_chooses_the_tower(screen, web):
    name = sit(screen, web, hatt(web, "j3:r/j5:rbbb/j17:b r 3"))
    screen.pick("j3")
    screen.stroke([screen.place("j6")])
    screen.wait(lambda: selected(screen) == "j5")
    screen.pick("j8")
    screen.reaches(1)
    assert moves_in(web, name) == ["j5-j8"]


def test_an_own_pile_on_a_target_is_asked_about(screen, web):
    name = sit(screen, web, hatt(web, "j7:r/j4:r/j17:b r 3"))
    screen.pick("j7")
    screen.pick("j4")
    screen.press("Choose the pile on j4")
    screen.wait(lambda: selected(screen) == "j4")
    screen.pick("j7")
    screen.press("Hat from j4 to j7")
    screen.reaches(1)
    assert moves_in(web, name) == ["j4-j7"]


def test_a_pile_is_dragged_and_one_dropped_elsewhere_goes_back(screen, web):
    name = sit(screen, web, hatt(web, "j7:r/j4:r/j17:b r 3"))
    screen.drag("j7", "j11")
    assert selected(screen) == "j7" and not screen.all(".carried *")
    screen.drag("j4", "j7")
    screen.reaches(1)
    assert moves_in(web, name) == ["j4-j7"] and screen.script("return scrollY") == 0


def test_a_tap_that_slips_on_a_pile_plays_nothing(page, web):
    name = sit(page, web, hatt(web, "j7:rbbbb/j17:b r 1"))
    (x, y), (_, ring_y) = page.place("j7"), page.place("j8")
    page.stroke([(x, y), (x, y + (ring_y - y) * 0.3), (x, y + (ring_y - y) * 0.55)])
    page.pick("j6")
    page.reaches(1)
    assert moves_in(web, name) == ["j7-j6"]


def test_no_key_plays_a_target_that_the_user_did_not_go_to(page, web):
    name = sit(page, web, hatt(web, "j7:r/j1:r/j17:b r 3"))
    page.pick("j7")
    page.keys(Keys.SPACE, Keys.ENTER)
    page.script("""document.querySelector('[data-key="j1"]').focus()""")
    page.keys(Keys.ENTER, Keys.ENTER)
    assert selected(page) == "j1"
    page.keys(Keys.ARROW_LEFT)
    assert page.labels(":focus") == ["Hat from j1 to g2"]
    page.keys(Keys.ENTER)
    page.reaches(1)
    assert moves_in(web, name) == ["j1-g2"]


def test_the_end_of_a_lap_is_a_warning_that_no_second_tap_confirms(screen, web):
    name = sit(screen, web, hatt(web, **LAP))
    hold_timers(screen)
    screen.pick("j3")
    screen.shows("You lose the 20 of 52 steps", "dialog.warning")
    screen.tap("dialog .danger", count=2)
    release_timers(screen)
    screen.wait(lambda: screen.find("dialog .danger").is_enabled())
    screen.keys(Keys.ENTER)
    screen.press("Keep the lap")
    assert not moves_in(web, name)
    screen.pick("j3")
    screen.press("Hat from k2 to j3: gives up the lap")
    screen.shows("Gave up the lap.", ".log")


def test_unlike_piles_on_a_field_are_told_apart_in_words(page, web):
    name = sit(page, web, hatt(web, "j7:r,rb/j10:b/j17:b r 3"))
    page.pick("j10")
    page.shows("Hat from j7 to j10: captures on j10", "dialog")
    page.press("Tower (red over blue) from j7 to j10: captures on j10")
    page.reaches(1)
    assert moves_in(web, name) == ["j7(rb)-j10"]


def test_the_list_of_moves_speaks_of_places_that_the_board_names(page, web):
    name = sit(page, web, hatt(web, "j7:rb/j1:r/j17:b r 3"))
    page.press("All moves")
    page.shows("Tower from j7 to h9", "dialog")
    names = {each.text for each in page.all(".name")}
    assert {answer.text.split()[-1] for answer in page.all("dialog .choice")} <= names
    page.press("Hat from j1 to g2")
    page.reaches(1)
    assert moves_in(web, name) == ["j1-g2"]


def test_resign_asks_who_among_those_at_the_screen(page, web):
    seats = [{"participant": "Ann"}, {"participant": "Bob"}, {"participant": "Cy"}, AI]
    name = sit(page, web, hatt(web, "j1:r/a9:g/j17:b/r9:y r", seats, players="4"))
    page.press("Resign")
    page.shows("The others play on.", "dialog")
    page.press("Cy (blue) resigns")
    page.shows("Cy resigned.", ".log")
    page.press("Resign")
    page.shows("Bob (green) resigns", "dialog")
    assert "Cy" not in page.text("dialog") and moves_in(web, name) == ["resign:blue"]


def test_choosing_colours_keeps_the_person_at_the_table(page, web):
    page.open(web)
    page.press("Hatt over Hatt")
    page.find('[aria-label="Red\'s name"]').send_keys("Ann")
    page.press("Variants")
    for colour in ("green", "yellow"):
        page.find(f"[name=colours][value={colour}]").click()
    page.press("Start the game")
    seats = stored(web, page.game_name())["seats"]
    assert [(seat["colour"], seat["participant"], "ai" in seat) for seat in seats] == [
        ("green", "Ann", False), ("yellow", "Brett", True)]
