//! Text, pictures and the replay page, from scenes alone.
//!
//! ```
//! let position = pbm::game::Position::new(&pbm::games::WINDMILLS, &[], false)?;
//! assert!(pbm::render::text(&position.scene()).contains("sun: 10 in hand"));
//! # Ok::<(), pbm::game::SetupError>(())
//! ```

mod art;
mod page;
mod picture;
mod text;

pub use page::html;
pub use picture::svg;
#[cfg(feature = "png")]
pub use picture::{PictureError, png};
pub(crate) use text::coloured_text;
pub use text::text;
