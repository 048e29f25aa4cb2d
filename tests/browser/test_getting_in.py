"""A newcomer gets in, moves to a second device and recovers a lost one, with one approval."""

from contextlib import closing

from playwright.sync_api import expect

from tests.browser.tables import LAPTOP, PHONE, put_away
from tests.support.mailbox import Mailbox, paths_in
from tests.support.programs import eventually
from tests.support.stack import migrated_stack


def test_from_signing_up_to_a_lost_phone(browser, tmp_path):
    with closing(Mailbox()) as mailbox:
        mail = {"EMAIL_URL": mailbox.url, "BONEYARD_MAIL_FROM": "club@example.org"}
        with migrated_stack(tmp_path, None, **mail) as stack:
            phone, laptop, new_phone = (browser.new_page(**each) for each in (PHONE, LAPTOP, PHONE))
            sign_up(stack.start(), phone)
            add_device(phone, laptop)
            give_address(stack, mailbox, laptop)
            recover(stack, mailbox, new_phone)
            new_phone.locator("li", has_text="By signing up").get_by_role("button").click()
            expect(new_phone.get_by_text("It no longer works.")).to_be_visible()
            for page, heading in ((phone, "Scan your card"), (laptop, "Nora"), (new_phone, "Nora")):
                page.goto(f"{stack.url}/me/")
                expect(page.locator("h1")).to_have_text(heading)
                put_away(page.context)


def sign_up(stack, phone):
    api = stack.organiser
    slug, _ = api.new_club()
    plan = {"rules": {"preset": "draw"}, "stages": [{"format": "swiss", "rounds": 1}]}
    event = f"tournaments/{api.create('tournaments/', club=slug, name='Friday', **plan)['id']}/"
    api.create(f"{event}sign-up-link/")
    phone.goto(f"{stack.url}/clubs/{slug}/")
    phone.get_by_role("link", name="Sign up for Friday").click()
    phone.get_by_label("Your name").fill("Nora")
    phone.get_by_role("button", name="Sign up", exact=True).click()
    expect(phone.get_by_role("status").first).to_contain_text("Thank you, Nora")
    (waiting,) = api.read(f"{event}sign-ups/")["results"]
    api.create(f"{event}sign-ups/{waiting['id']}/approve/")
    phone.wait_for_url("**/me/")
    expect(phone.get_by_role("heading", name="You are entered")).to_be_visible()


def add_device(phone, laptop):
    phone.get_by_role("link", name="My devices").click()
    phone.get_by_role("button", name="Add a device").click()
    laptop.goto(phone.locator("#link").input_value())
    laptop.get_by_role("button", name="Take my seat").click()
    laptop.wait_for_url("**/me/")


def give_address(stack, mailbox, laptop):
    laptop.get_by_role("link", name="My devices").click()
    laptop.get_by_role("link", name="Give an e-mail address").click()
    laptop.get_by_label("Your e-mail address").fill("nora@example.org")
    laptop.locator("main form button").first.click()
    laptop.goto(stack.url + next_link(mailbox))
    laptop.get_by_role("button", name="Confirm").click()
    expect(laptop.locator("h1")).to_have_text("Your address is confirmed")


def recover(stack, mailbox, new_phone):
    new_phone.goto(f"{stack.url}/me/")
    new_phone.get_by_role("link", name="Get back in by e-mail").click()
    new_phone.get_by_label("Your e-mail address").fill("nora@example.org")
    new_phone.get_by_role("button", name="Send me a link").click()
    new_phone.goto(stack.url + next_link(mailbox))
    new_phone.get_by_role("button", name="Take my seat").click()
    new_phone.wait_for_url("**/me/devices/")


def next_link(mailbox):
    return paths_in(eventually(lambda: mailbox.letters, seconds=60).pop())[0]
