"""A contract for import-linter. Its own acyclic one judges whole packages, and this judges each module."""

from graphlib import CycleError, TopologicalSorter

from importlinter import Contract, ContractCheck, fields, output


class NoCircles(Contract):
    except_inside = fields.ListField(subfield=fields.StringField(), required=False)

    def check(self, graph, verbose):
        def excepted(*modules):
            packages = self.except_inside or ()
            return any(all(name.startswith(f"{package}.") for name in modules) for package in packages)

        imports = {
            module: [
                name for name in graph.find_modules_directly_imported_by(module) if not excepted(module, name)
            ]
            for module in sorted(graph.modules)
        }
        try:
            TopologicalSorter(imports).prepare()
        except CycleError as circle:
            return ContractCheck(kept=False, metadata={"circle": circle.args[1][::-1]})
        return ContractCheck(kept=True)

    def render_broken_contract(self, check):
        output.print_error(" -> ".join(check.metadata["circle"]))
