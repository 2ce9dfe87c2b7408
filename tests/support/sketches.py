"""The playground's links and drafts, as each release wrote them. Never change these."""

LINK_1 = "#v1=eNorKMrMK9FQyji8MicnX-HRjClKmlwAWM8IFg"
LINK_1_WITH_A_PAGE = (
    "#v1=eNolzEEOwiAQQNF9TzGBDRjCDVwYj-AJKIyIAQanQ1J7epu4-slb_NIGscB7c9DKcVRc_vGJQ85hrWiUj4GTcr"
    "DS7Gm7Kj1CRmWXwaWLuRj0grvcqQt2gScxIJR-Pn2iONuJ_jORvw-sGIX4VqtR-oUh1dLRgc6krLXLD44iMAM"
)
DRAFT_1 = '{"version": 1, "saved": 1.5, "code": "print(\'mine\')"}'

LINK_2 = (
    "#v2=eNqrVspLzE1VslJQCi7JL8pVeDRjipKOglJBZUlGfh5IuKAoM69Ew0gzJg8knlGSmwMStSmw88i00S-wAwkmFx"
    "eDVVbXgrVmpiaDDCwpKk2tBQCapB0v"
)
DRAFT_2 = (
    '{"version": 2, "saved": 2.5, "downloaded": true, "name": "Storm \\u2614", '
    '"python": "print(2)\\n", "html": "<p>Hi</p>", "css": "p{}"}'
)
