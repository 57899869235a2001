def test_a_post_without_its_final_slash_is_sent_on_as_a_post(client, db):
    assert client.post("/api/v1/guests", follow=True).status_code == 201


def test_the_admin_stays_in_english(admin_client):
    spanish = {"Accept-Language": "es"}
    assert admin_client.get("/admin/", headers=spanish)["Content-Language"] == "en"
    assert admin_client.get("/rules/", headers=spanish)["Content-Language"] == "es"
