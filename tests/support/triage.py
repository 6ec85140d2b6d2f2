"""Valid scripted answers to a triage, for `MessagesServer`.

MessagesServer(triage_answer(labels=["bug"], comparisons=[duplicate(1, here, there)]))
server.script = lambda request: triage_answer() if is_triage(request) else ...

Unless both bodies hold the same error, `here` and `there` must stand in them, with three telling
words each, one that the title lacks, and for a duplicate two in common. Else a repair is asked for.
"""

SUMMARY = "Checking out with an expired coupon crashes instead of refusing the coupon."

TITLE = "Checkout crashes with an expired coupon"
SYMPTOM = "Paying with a coupon that expired yesterday gives a blank page"
BODY = f"{SYMPTOM}, and the basket is emptied.\n\nIt seems to come from `apply_coupon`."
EARLIER_TITLE = "Blank page at checkout"
EARLIER_SYMPTOM = "an expired coupon leaves the shopper on a blank page"
EARLIER_BODY = f"At checkout, {EARLIER_SYMPTOM} with no message."

LABELS = {"Bug": "Something is broken", "area: Checkout": "", "duplicate": "", "❤️ Thanks": ""}
FILES = {
    "shop/coupons.py": "def apply_coupon(basket, coupon):\n    return coupon.expired\n",
    "shop/checkout.py": "def checkout(basket):\n    return basket.total\n",
    "shop/shipping.py": "def ship(parcel):\n    return parcel.weight\n",
    "docs/coupons.md": "# Coupons\n\nAn expired coupon is refused at checkout.\n",
    ".github/CODEOWNERS": "* @lead\n/shop/coupons.py @acme/payments @cashier\n/docs/ @writer\n",
    ".github/ISSUE_TEMPLATE/bug.md": "Always attach the browser console log to a coupon report.\n",
}


def triage_answer(**changes):
    return {
        "summary": SUMMARY,
        "kind": "bug",
        "missing_information": [],
        "comparisons": [],
        "labels": [],
        "files": [],
    } | changes


def duplicate(number, here="", there="", reason="Both describe the same fault."):
    return {
        "number": number,
        "quote_here": here,
        "quote_there": there,
        "reason": reason,
        "relation": "duplicate",
    }


def related(number, here="", there="", reason="Both concern the same code."):
    return duplicate(number, here, there, reason) | {"relation": "related"}


def is_triage(request):
    """Tells a triage's request from a plan's or a design's."""
    return "comparisons" in request.schema["properties"]


def suggesting(*labels):
    return triage_answer(labels=list(labels), files=["shop/coupons.py"])
