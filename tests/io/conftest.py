import pytest

from nomdisamb.io.layouts import ReadOptions
from nomdisamb.io.tables import open_table
from nomdisamb.nominals.columns import COMPOUNDS


@pytest.fixture(scope="session")
def read(tmp_path_factory):
    """Saves the content, reads it as a table of compounds, and gives each row's cells by role."""
    folder = tmp_path_factory.mktemp("tables")

    def read(content, name="table.txt", header=None, encoding=None, **columns):
        path = folder / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        with open_table(path, COMPOUNDS, ReadOptions(columns, header, encoding)) as sheet:
            batch = sheet.whole()
        by_role = {role: batch.column(role) for role in batch.roles}
        return [{role: cells[row] for role, cells in by_role.items()} for row in range(len(batch.rows))]

    return read
