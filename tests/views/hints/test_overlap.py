def test_the_overlap_picture_tells_who_points_to_whom(client, catalog, entry, open_editor):
    open_editor(entry)("save", description="Search orders. For all of them, use list_orders.")
    page = client.get(f"{catalog.get_absolute_url()}overlap/").text
    assert ("Names list_orders." in page, "Does not name search_orders." in page) == (True, True)
