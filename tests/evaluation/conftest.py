import pandas as pd
import pytest

COMPOUNDS = {
    "object": "car lover, book reader, waste disposal, water disposal, tax collection, data collection, "
    "cancer treatment, sewage treatment, bridge construction, zorblat construction, song writer, oil production",
    "subject": "child behaviour, animal behaviour, student protest, worker protest, market collapse, bank collapse, "
    "court intervention, university employee, zorblat arrival, oak soup",
    "other": "summer collection, night protest, laser treatment, weekend construction",
}


@pytest.fixture(scope="session")
def labelled():
    """12 object, 10 subject (one with no verb) and 4 other rows; two have sentences."""
    rows = [(*compound.split(), label) for label, listed in COMPOUNDS.items() for compound in listed.split(", ")]
    frame = pd.DataFrame(rows, columns=["modifier", "head", "label"]).assign(sentence="")
    frame.loc[frame.modifier == "court", "sentence"] = "The court intervention in the case failed."
    frame.loc[frame.modifier == "waste", "sentence"] = "Waste disposal by the council ended."
    return frame


@pytest.fixture
def write(tmp_path):
    def write(frame, name="labelled.tsv"):
        frame.to_csv(tmp_path / name, sep="\t", index=False)
        return tmp_path / name

    return write
