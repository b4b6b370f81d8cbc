"""The start page and the inbox, as a browser shows them once they have asked for what was out of date."""

import re

ROW_REQUEST = re.compile(r'hx-get="(/catalogs/\d+/row/)"')


def catalog_rows(client):
    """The text of each row of the list of catalogs."""
    rows = []
    for row in re.findall(r"<tr>.*?</tr>", client.get("/").text.partition("<tbody>")[2], re.S):
        asks = ROW_REQUEST.search(row)
        shown = client.get(asks[1]).text if asks else row
        rows.append(" ".join(re.sub(r"<[^>]+>", " ", shown).split()))
    return rows


def inbox_page(client):
    page = client.get("/inbox/").text
    return client.get("/inbox/?refresh").text if 'hx-get="/inbox/?refresh"' in page else page


def inbox_count(client, page):
    link = re.search(r'id="inbox".*?</a>', page, re.S)[0]
    if 'hx-get="/inbox/count/"' in link:
        link = client.get("/inbox/count/").text
    badge = re.search(r'"badge filled">(\d+)', link)
    return int(badge[1]) if badge else 0
