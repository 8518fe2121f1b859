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
#[cfg(feature = "cli")]
mod small_png;
mod text;

pub(crate) use art::escape;
/// For pbm's own playing page, whose scripts it must match. It may change in any release.
#[doc(hidden)]
pub use page::Script;
pub use page::html;
#[cfg(feature = "cli")]
pub(crate) use page::{THEME, html_with_log, joined, policy_source};
#[cfg(feature = "png")]
pub use picture::{PictureError, png};
pub use picture::{bare_illustration, illustration, svg, thumbnail};
#[cfg(feature = "cli")]
pub(crate) use small_png::small_png;
pub use text::text;
#[cfg(feature = "cli")]
pub(crate) use text::{
    painted_text,
    sentences::sentences,
    terminal::{GLUE, TerminalScene, width_of},
};
