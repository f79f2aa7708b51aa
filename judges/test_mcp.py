"""The official Python client talks to the built command over standard input and output."""

import asyncio
import subprocess
from pathlib import Path

from mcp import Client, StdioServerParameters

EXAMPLES = Path(__file__).parent.parent / "examples"


def test_an_assistant_gets_citations_and_nothing_above_green(binary, tmp_path):
    db = str(tmp_path / "dossier.db")
    for name, marking in (("heron", "GREEN"), ("kite", "RED")):
        text = f"TLP:{marking}\n\nThe backdoor beacons to {name}-sync[.]example every hour.\n"
        subprocess.run([binary, "ingest", "--db", db, "--only", "indicators", "-"], input=text, text=True, check=True)

    async def converse():
        flags = ["--db", db, "--files", str(EXAMPLES), "--config", "none", "--catalogue", "embedded"]
        async with Client(StdioServerParameters(command=str(binary), args=["mcp", *flags])) as client:
            tools = (await client.list_tools()).tools
            assert {tool.name for tool in tools} == {"extract", "search", "show", "ask", "match"}
            # Gemini takes only one type for each argument.
            arguments = [argument for tool in tools for argument in tool.input_schema["properties"].values()]
            assert {str(argument["type"]) for argument in arguments} == {"string", "integer", "boolean", "array"}
            found = await client.call_tool("search", {"query": "backdoor"})
            return found.content[0].text, await client.call_tool("extract", {"path": "runbook.md"})

    found, extracted = asyncio.run(converse())
    assert "beacons to heron-sync[.]example" in found and "kite" not in found
    assert "1 stored report above TLP:GREEN" in found
    assert not extracted.is_error and "runbook.md" in extracted.content[0].text
