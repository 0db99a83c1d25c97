import pytest

from wotd.ingest.cleaning import clean_text
from wotd.ingest.links import clean_link


@pytest.mark.parametrize(
    ("given", "clean"),
    [
        ("<p>The tide\nis high</p><p>Boats <b>wait</b>.</p><script>track()</script>", "The tide is high\nBoats wait."),
        ("one<br>two<ul><li>three<li>four</ul><style>p {}</style><!-- five -->", "one\ntwo\nthree\nfour"),
        ('First <a href="x">line</a>\nSecond line', "First line\nSecond line"),
        ('Cut off at <a href="https://quay.exa', "Cut off at"),
        ("&lt;p&gt;Escaped&lt;/p&gt;&lt;p&gt;twice&lt;/p&gt;", "Escaped\ntwice"),
        ("<p>Use the &lt;b&gt;bold&lt;/b&gt; tag</p>", "Use the <b>bold</b> tag"),
        ("</div></body></html>Text after stray end tags", "Text after stray end tags"),
        ("Harbour Co <HBR> says x<y and y>z", "Harbour Co <HBR> says x<y and y>z"),
        ("Salt &amp;amp; tar, AT&T, ?a=1&copy=2 &#8217; &nope;", "Salt & tar, AT&T, ?a=1&copy=2 ’ &nope;"),
        ("The mayorâ€™s cafÃ© costs â‚¬4", "The mayor’s café costs €4"),
        ("the mayor\x92s caf√©", "the mayor’s caf√©"),
        ("Beyoncé’s “SÃO PAULO” żółć", "Beyoncé’s “SÃO PAULO” żółć"),
        ("nul\0 &#0;\ud83d \x1b[31mred\x1b[0m soft\xadly\u200b", "nul red softly"),
        ("cafe\u0301\xa0 au\tlait\r\n\r\n 👩\u200d🔬 57 ℃", "café au lait\n👩\u200d🔬 57 ℃"),
    ],
)
def test_text_becomes_plain_paragraphs(given, clean):
    assert clean_text(given) == clean


def test_markup_nested_past_the_limit_is_refused():
    assert clean_text("<div>" * 500 + "deep</div>") == "deep"
    with pytest.raises(ValueError, match="nested deeper"):
        clean_text("<div>" * 100_000 + "deeper</div>")
    assert clean_text("<p>One</p><script>never closed") == "One"
    assert clean_text("<p>Nothing carries over</p>") == "Nothing carries over"


@pytest.mark.parametrize(
    ("given", "clean"),
    [
        ("https://Quay.example/a?utm_source=rss&p=1&fbclid=x#a1", "https://quay.example/a?p=1#a1"),
        ("https://quay.example/a?source=feed_rss#xtor=RSS-1", "https://quay.example/a"),
        ("https://quay.example/?source=archive&q=feedback", "https://quay.example/?source=archive&q=feedback"),
        ("/news/ferry one", "https://base.example/news/ferry%20one"),
        ("www.quay.example/a", "https://www.quay.example/a"),
        ("https://user:secret@quay.example/a", "https://quay.example/a"),
        ("javascript:alert(1)", ""),
        ("http://[broken/a", ""),
    ],
)
def test_links_keep_all_that_picks_the_article(given, clean):
    assert clean_link(given, "https://base.example/feed") == clean
