"""The pages of one section, whatever it holds."""

from sheetgen.layout import card_pages, pagination, prop_pages
from sheetgen.layout.measuring import Measurer
from sheetgen.layout.page import Page
from sheetgen.pages.pieces import Deck, Props, Section


def pages_of(section: Section, measurer: Measurer) -> list[Page]:
    if isinstance(section.content, Deck):
        pages = card_pages.paginate(section.content, measurer)
    elif isinstance(section.content, Props):
        pages = prop_pages.paginate(section.content, measurer)
    else:
        pages = pagination.paginate(section.content, measurer)
    if section.has_empty_backs:
        return [side for page in pages for side in (page, measurer.new_page())]
    return pages
