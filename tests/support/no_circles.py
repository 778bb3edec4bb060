"""A contract for import-linter. Its own acyclic one judges whole packages, and this judges each module."""

from graphlib import CycleError, TopologicalSorter

from importlinter import Contract, ContractCheck, output


class NoCircles(Contract):
    def check(self, graph, verbose):
        imports = {
            module: graph.find_modules_directly_imported_by(module) for module in sorted(graph.modules)
        }
        try:
            TopologicalSorter(imports).prepare()
        except CycleError as circle:
            return ContractCheck(kept=False, metadata={"circle": circle.args[1][::-1]})
        return ContractCheck(kept=True)

    def render_broken_contract(self, check):
        output.print_error(" -> ".join(check.metadata["circle"]))
