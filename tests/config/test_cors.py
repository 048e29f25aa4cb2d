from django.test import Client

ORIGIN = "Access-Control-Allow-Origin"


def test_any_site_may_read_the_api_but_never_with_credentials(cast):
    for slug, status in [("harbour", 200), ("nowhere", 404)]:
        answer = Client().get(f"/api/v1/clubs/{slug}/", headers={"Origin": "https://club.test"})
        assert (answer.status_code, answer[ORIGIN]) == (status, "*")
        assert "Access-Control-Allow-Credentials" not in answer


def test_no_site_may_write_send_a_token_or_read_a_page(cast):
    def preflight(method):
        asked = {"Access-Control-Request-Method": method}
        return Client().options("/api/v1/clubs/", headers=asked)

    assert "authorization" not in preflight("GET")["Access-Control-Allow-Headers"].lower()
    others = [preflight("POST"), Client().post("/api/v1/sign-ups/"), Client().get("/")]
    assert [ORIGIN in answer for answer in others] == [False] * 3
