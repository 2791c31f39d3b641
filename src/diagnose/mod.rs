//! Whether a puzzle is right, and if not, where.
