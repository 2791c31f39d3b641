//! A game in progress, apart from any terminal.
