"""From observations to a Result: verdicts, diagnoses and counterexamples."""
