import pytest

SCRIPT = "console.log('enfilade');\n" * 200


@pytest.fixture
def built(tmp_path):
    (tmp_path / "web/assets").mkdir(parents=True)
    (tmp_path / "web/index.html").write_text("<title>Enfilade</title>")
    (tmp_path / "web/assets/index-1a2b.js").write_text(SCRIPT)


async def test_every_page_is_the_index_which_is_never_stale(server, built):
    for path in "/", "/m/abc", "/m/abc/join", "/account", "/army/star-breach", "/table":
        page = await server.http.get(path)
        assert (page.text, page.headers["cache-control"]) == ("<title>Enfilade</title>", "no-cache")


async def test_assets_are_compressed_and_cached_for_good(server, built):
    asset = await server.http.get("/assets/index-1a2b.js")

    assert (asset.text, asset.headers["content-encoding"]) == (SCRIPT, "gzip")
    assert "immutable" in asset.headers["cache-control"]


async def test_nothing_but_the_assets_is_served_as_one(server, built):
    for name in "none.js", "%2e%2e/%2e%2e/enfilade.sqlite3", "a%00b", "x" * 5000:
        response = await server.http.get(f"/assets/{name}")
        assert (response.status_code, response.headers["cache-control"]) == (404, "no-store")


async def test_a_client_that_is_not_built_says_how_to_build_it(server):
    page = await server.http.get("/")

    assert (page.status_code, "make setup" in page.text) == (503, True)
    assert (await server.http.get("/assets/index.js")).status_code == 404


async def test_every_response_has_a_content_security_policy(server, built):
    for path in "/", "/api/games", "/missing":
        headers = (await server.http.get(path)).headers
        assert "default-src 'self'" in headers["content-security-policy"]
        assert "unsafe" not in headers["content-security-policy"]
        assert headers["x-content-type-options"] == "nosniff"
