//! The games. Each one's rules are a page under `docs/rules/`.
//!
//! ```
//! assert_eq!(pbm::games::named("windmills").unwrap().name(), "windmills");
//! ```

mod astrologic;
mod draughtagons;
mod homebase;
mod oflameron;
#[cfg(test)]
mod testing;
mod windmills;

pub use astrologic::{ASTROLOGIC, ASTROLOGIC2};
pub use draughtagons::{DRAUGHTAGONS, DRAUGHTAGONS2};
pub use homebase::{HOMEBASE, HOMEBASE2};
pub use oflameron::{OFLAMERON, OFLAMERON2};
pub use windmills::{WINDMILLS, WINDMILLS2};

use crate::game::Rules;

/// Every game that pbm plays: the five classic ones, and then the [postal](Rules::postal) rules of each.
pub static ALL: &[&Rules] = &[
    &DRAUGHTAGONS,
    &WINDMILLS,
    &ASTROLOGIC,
    &OFLAMERON,
    &HOMEBASE,
    &DRAUGHTAGONS2,
    &WINDMILLS2,
    &ASTROLOGIC2,
    &OFLAMERON2,
    &HOMEBASE2,
];

/// The game with this name.
pub fn named(name: &str) -> Option<&'static Rules> {
    ALL.iter().copied().find(|rules| rules.name == name)
}

/// The indexes of the set bits, lowest first.
fn set_bits(mut bits: u128) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros())?;
        bits &= bits - 1;
        Some(lowest)
    })
}

/// A JSON object with a value for each side.
fn by_side<T: Into<serde_json::Value>>(
    rules: &Rules,
    values: impl IntoIterator<Item = T>,
) -> serde_json::Value {
    rules.sides.into_iter().zip(values).collect()
}
