from django.core.files.storage import FileSystemStorage

from ludo_site.server.web.static_files import Storage

SCRIPT = """// A file's job.
/**
 * A contract.
 */
const address = "https://example.org/*"; // It stays.
  /* So does this. */ run();
"""


def test_only_the_sites_own_comments_that_have_their_lines_to_themselves_are_left_out(tmp_path):
    source, served = FileSystemStorage(tmp_path / "source"), Storage(location=tmp_path / "served")
    names = ["games/a.js", "vendor/b.js"]
    for name in names:
        for folder in ("source", "served"):
            (tmp_path / folder / name).parent.mkdir(parents=True)
            (tmp_path / folder / name).write_text(SCRIPT)
    list(served.post_process({name: (source, name) for name in names}))
    own, vendored = ((tmp_path / "served" / served.stored_name(name)).read_text() for name in names)
    assert (own, vendored) == (SCRIPT[SCRIPT.index("const") :], SCRIPT)
