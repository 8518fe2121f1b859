//! Text, pictures and the replay page, from scenes alone.
//!
//! ```
//! let position = pbm::game::Position::new(&pbm::games::WINDMILLS, &[], false)?;
//! assert!(pbm::render::text(&position.scene()).contains("sun: 10 in hand"));
//! # Ok::<(), pbm::game::SetupError>(())
//! ```

mod text;

pub use text::text;
pub(crate) use text::{coloured_text, ground_symbol};
