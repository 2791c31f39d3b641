//! From pixels to the networks' outputs. The trainer compiles this folder too, so it uses nothing outside itself.

pub mod design;
pub mod network;
pub mod plane;
pub mod point;
