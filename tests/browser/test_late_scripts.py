"""On a slow network, a page is on the screen and in use before its scripts have come."""

from tests.browser.test_pages import Evening
from tests.browser.test_score_entry import SWISS


def test_a_question_that_was_raised_before_the_script_came_can_be_answered(club, organise):
    olga = organise(Evening(club, 4, SWISS).start())
    nothing = {"body": "", "content_type": "text/javascript"}
    olga.page.route("**/boneyard-admin/page.js", lambda route: route.fulfill(**nothing), times=1)
    olga.page.reload()
    with olga.page.expect_navigation():
        olga.press("Close the tournament")
    olga["dialog .primary"].click()
    olga.is_at("finished")
