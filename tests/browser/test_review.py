import re

from playwright.sync_api import expect


def test_a_player_reviews_their_match_on_a_phone(club):
    ada, master = club.player("Ada"), club.player("Master", "master")
    match = club.deal({"preset": "fives-and-threes", "target": 15}, [master, ada])
    client = club.api.as_player(ada)
    while match.view["status"] == "playing":
        client.move_if_due(match.view["id"])
    phone = club.visitor(ada)

    phone.page.goto(match.url)
    phone.press("#afterwards >> text=Review")
    expect(phone["#review-progress"]).to_be_in_viewport()
    expect(phone[".chances"]).to_be_in_viewport(timeout=300_000)
    review = club.api.read(f"{match.path}review/")
    shares = [player["accuracy"] for player in review["players"]]
    # In so short a match, a player may have had no choice that mattered.
    accuracies = ["–" if share is None else f"{share:.0%}" for share in shares]
    expect(phone[".performances td:nth-child(2)"]).to_have_text(accuracies)
    expect(phone["#chances-caption"]).to_contain_text("that Ada would win")

    point = review["turning_points"][-1]
    frame = 0 if point["move"] is None else point["move"] + 1
    swing = f"From {1 - point['before']:.0%} to {1 - point['after']:.0%}."
    expect(phone["ol.moments li >> nth=-1"]).to_contain_text(swing)
    phone.press(".chances .turning >> nth=-1")
    phone.page.wait_for_url(re.compile(rf"\?hand={point['hand'] + 1}#{frame}$"))
    expect(phone["#slider"]).to_have_value(str(frame))
    expect(phone["#board"]).to_be_in_viewport()
    phone.page.go_back()
    expect(phone[".chances"]).to_be_in_viewport()

    phone.page.goto(f"{match.url}replay/?review")  # from here, even the first hand is another page
    phone.press("ol.moments a >> nth=-1")
    phone.page.wait_for_url(re.compile(r"\?hand="))
    phone.page.go_back()
    expect(phone["ol.moments a >> nth=-1"]).to_be_in_viewport()

    choice = review["choices"][-1]
    made = choice["plays"][choice["played"]]
    phone.page.goto(f"{match.url}replay/?hand={choice['hand'] + 1}#{choice['move'] + 1}")
    expect(phone["#choice .played strong"]).to_have_text(f"{made['chance']:.0%}")
    expect(phone["#choice .played [role=img]"]).to_have_attribute("aria-label", made["tile"])
    expect(phone["#choice .better"]).to_have_count(int(choice["better"] is not None))
    assert phone.page.evaluate("document.documentElement.scrollWidth") == 360
