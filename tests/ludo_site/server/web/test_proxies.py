import pytest

from ludo_site.server.web import proxies


def seen(settings, count, *headers, site_url=""):
    settings.LUDO_PROXY_COUNT, settings.LUDO_SITE_URL = count, site_url
    scope = {"client": ("127.0.0.1", 1), "headers": headers}
    proxies.note_client(scope)
    return scope["client"][0], scope["scheme"]


@pytest.mark.parametrize(
    ("count", "header", "address"),
    [
        (0, b"192.0.2.1", "127.0.0.1"),
        (1, b"192.0.2.1", "192.0.2.1"),
        (1, b"192.0.2.66, 192.0.2.1", "192.0.2.1"),
        (2, b"192.0.2.66, 192.0.2.1,10.0.0.1", "192.0.2.1"),
        (2, b"192.0.2.1", "127.0.0.1"),
        (1, b"2001:DB8::1", "2001:db8::1"),
        (1, b"nonsense\xff", "127.0.0.1"),
    ],
)
def test_the_address_is_the_one_that_the_outermost_proxy_saw(settings, count, header, address):
    assert seen(settings, count, (b"x-forwarded-for", header))[0] == address


def test_the_scheme_is_the_site_s_own_unless_a_configured_proxy_says_otherwise(settings):
    assert seen(settings, 0, (b"x-forwarded-proto", b"https"))[1] == "http"
    assert seen(settings, 0, site_url="https://ludo.example")[1] == "https"
    assert seen(settings, 1, (b"x-forwarded-proto", b"http"), site_url="https://ludo.example")[1] == "http"
