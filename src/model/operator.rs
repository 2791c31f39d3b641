//! The arithmetic by which digits make a value.

use std::fmt;

/// How the digits of a constraint make its value. It displays as it is printed: `+`, `−`, `×`, `÷` or `?`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Operator {
    /// Their sum.
    Add,
    /// The largest less the rest.
    Subtract,
    /// Their product.
    Multiply,
    /// The largest divided by the rest.
    Divide,
    /// Any of those four.
    Hidden,
}

impl Operator {
    /// Every operator.
    pub const ALL: &[Self] = &[Self::Add, Self::Subtract, Self::Multiply, Self::Divide, Self::Hidden];

    /// The name used in files: `+`, `-`, `x`, `/` or `?`.
    pub fn name(self) -> &'static str {
        self.spellings()[0]
    }

    /// The operator of that name, or of another usual spelling such as `*` or `÷`.
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|operator| operator.spellings().contains(&name))
    }

    /// The name comes first, and the printed form last.
    fn spellings(self) -> &'static [&'static str] {
        match self {
            Self::Add => &["+"],
            Self::Subtract => &["-", "–", "−"],
            Self::Multiply => &["x", "X", "*", "×"],
            Self::Divide => &["/", ":", "÷"],
            Self::Hidden => &["?"],
        }
    }
}

impl fmt::Display for Operator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.spellings().last().unwrap_or(&""))
    }
}

impl serde::Serialize for Operator {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

impl<'de> serde::Deserialize<'de> for Operator {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let name = String::deserialize(deserializer)?;
        Self::from_name(&name).ok_or_else(|| serde::de::Error::custom("an operator is +, -, x, / or ?"))
    }
}
