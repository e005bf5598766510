"""How a batch's dates and the names of its columns are read."""

from datetime import date

import pytest

from airflow_provider_dgs.erasure.batches.columns import Choice, ColumnNames
from airflow_provider_dgs.erasure.batches.dates import DateColumn
from airflow_provider_dgs.model.errors import InvalidError


def read(text, *others, order=None):
    return DateColumn([text, *others], order).read(text)


def test_a_date_that_can_be_only_one_day_is_read():
    spellings = (
        *("2027-04-03", "2027/4/3", "20270403", "2027-04-03T23:00:00+02:00", " 2027-04-03 00:00:00", "03.04.2027"),
        *("3 April 2027", "03-Apr-27", "Saturday, April 3, 2027", "3rd of Apr. 2027", "2027-Apr-03", "03APR2027"),
    )
    assert {text: read(text) for text in spellings} == dict.fromkeys(spellings, date(2027, 4, 3))
    assert (read("04/04/2027"), read("4/30/27 12:00 AM")) == (date(2027, 4, 4), date(2027, 4, 30))


def test_the_other_dates_or_the_user_settle_the_order():
    assert read("03/04/2027", "30/04/2027", "2027-01-02") == read("3/4/27", order="day-first") == date(2027, 4, 3)
    assert read("03/04/2027", "04/30/2027") == read("03.04.2027", "04.30.2027") == date(2027, 3, 4)
    assert read("03.04.2027", "04/30/2027") == date(2027, 4, 3)


@pytest.mark.parametrize(
    ("texts", "cause"),
    [
        (["03/04/2027", "05/05/2027", "2027-04-30"], "no other date"),
        (["03/04/2027", "30/04/2027", "04/30/2027"], "both orders"),
        (["03/04/2027", "30.04.2027"], "no other date"),
        (["46480"], "number for a day"),
        *(([text], "no date") for text in ("31/02/2027", "April 2027", "3 April", "27-04-30", "soon", "3 Foo 2027")),
    ],
)
def test_any_other_date_is_refused_with_the_cause(texts, cause):
    with pytest.raises(InvalidError, match=cause):
        read(*texts)


def test_only_a_kinds_own_name_is_taken_and_a_near_one_is_doubted():
    taken = {"E-Mail": "email", "Email address": "email", "CUSTOMER": "customer", "userId": "user_id"}
    doubted = {"id": "id", "Name": "name", "emial": "email", "Work email": "email", "Email 2": "email"}
    doubted |= {"Customer No.": "customer", "customer_email": "email", "Mobile": "phone", "User": "user_id"}
    doubted |= {"Customer?": "customer"}
    ignored = ["manager_email", "Notes", "Customer name", "Country", "Email sent", "Handled by", "Address", "Received"]
    known = ColumnNames(Choice(), ["customer", "user_id", "id", "name"], ["phone"])
    found = known.columns([*taken, *doubted, *ignored, "Ticket", "Reference", "Due by"], "It")
    assert (found.kinds, found.doubtful, found.reference, found.due) == (taken, doubted, "Reference", "Due by")
    assert known.columns(["id", "Name"], "It").kinds == {"id": "id", "Name": "name"}
