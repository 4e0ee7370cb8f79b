"""Looking at a database from outside."""

from sqlalchemy import MetaData, insert, select

from hauberk.storage.migrate import migrate, reach
from hauberk.storage.schema import metadata


async def rows(url):
    """Every row of every table."""
    async with reach(url) as engine, engine.connect() as connection:
        return {
            table.name: [
                dict(row)
                for row in (await connection.execute(select(table).order_by(*table.primary_key))).mappings()
            ]
            for table in metadata.sorted_tables
        }


async def fill(url, format_, tables):
    """Put rows into the tables of an older format, which the next opening will upgrade."""
    async with reach(url) as engine:
        await migrate(engine, head=format_)
        async with engine.begin() as connection:
            await connection.run_sync((old := MetaData()).reflect)
            for name, found in tables.items():
                await connection.execute(insert(old.tables[name]), found)
