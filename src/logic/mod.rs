//! Solving the way a person does: explanations, hints and grades.
