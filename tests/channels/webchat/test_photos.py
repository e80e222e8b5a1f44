from base64 import b64encode

import httpx

from channels.webchat import photos

PNG = b"\x89PNG\r\n\x1a\n" + bytes(100)


def upload(service, session, content=PNG, origin=None, **fields):
    body = {
        "id": "1",
        "session": session,
        "photos": [{"name": "bowl.png", "photo": b64encode(content).decode()} | fields],
    }
    url = service.settings.url
    return httpx.post(f"{url}/chat/photos", json=body, headers={"Origin": origin or url}, timeout=60, trust_env=False)


def test_a_photo_is_stored_once_and_served_only_by_its_signed_link(start, guest, db):
    service = start()
    visitor = guest(service)
    assert [upload(service, visitor.session).status_code for _ in range(2)] == [204, 204]
    visitor.until(lambda: visitor.replies)
    ((stored, kind),) = db.tuples("SELECT id, media_type FROM attachments")
    shown = httpx.get(service.settings.url + visitor.lines[0]["photos"][0], trust_env=False)
    assert (shown.content, shown.headers["Content-Type"]) == (PNG, kind)
    assert httpx.get(f"{service.settings.url}/chat/photos/{stored}", trust_env=False).status_code == 404


def test_what_is_not_a_small_photo_from_a_visitor_is_refused(start, guest, db):
    service = start()
    session = guest(service).session
    assert upload(service, session, b"<svg xmlns='http://www.w3.org/2000/svg'/>").status_code == 415
    assert upload(service, session, PNG + bytes(photos.LARGEST)).status_code == 413
    assert upload(service, session, photo="a").status_code == 422
    assert upload(service, "made up").status_code == 401
    assert upload(service, session, origin="https://elsewhere.example").status_code == 403
    assert db.value("SELECT count(*) FROM messages") == 0
