"""Solves one PRISM model with Storm's sparse engine, and prints the answer as JSON.

Usage: run_storm.py MODEL PROPERTY bounds|exact METHOD
"""

import json
import resource
import sys
import time

import stormpy


def main(path: str, question: str, guarantee: str, method: str) -> None:
    megabytes_at_start = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    started = time.perf_counter()
    program = stormpy.parse_prism_program(path)
    properties = stormpy.parse_properties(question, program)
    is_exact = guarantee == "exact"
    environment = stormpy.environments.exact() if is_exact else stormpy.environments.sound()
    solver = environment.solver().min_max()
    solver.method = getattr(stormpy.environments.MinMaxMethod, method.upper())
    solver.precision = stormpy.Rational("1/1000000000")
    model = stormpy.build_model[stormpy.Rational if is_exact else float](program, properties)
    result = stormpy.model_checking(
        model, properties[0], only_initial_states=True, environment=environment
    )
    value = str(result[model.initial_states[0]])
    answer = {"value": value, "states": model.nr_states, "seconds": time.perf_counter() - started}
    print(json.dumps(answer | {"megabytes_at_start": megabytes_at_start}))


if __name__ == "__main__":
    main(*sys.argv[1:])
