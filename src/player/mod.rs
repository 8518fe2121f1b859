//! One person's keys, games and contacts, over a [`Storage`]. What may be signed, and what may be shown, is decided
//! here and nowhere else.
//!
//! A log cannot say whether it is the newest. So a [`Player`] compares each log with the one that it has stored, and
//! writes before it answers. A signed log and a roll that is still secret come only inside an [`OpenGame`], and the
//! only way to one is to await the write.
//!
//! ```
//! # use std::time::Duration;
//! use pbm::player::{Environment, MemoryStorage, Player, Thinking, TurnRequest};
//! use pbm::referee::Invitation;
//!
//! # struct System;
//! # impl Environment for System {
//! #     fn now(&self) -> Duration { Duration::ZERO }
//! #     fn fill_random(&self, bytes: &mut [u8]) -> Result<(), String> { Ok(bytes.fill(7)) }
//! # }
//! # pollster::block_on(async {
//! let ann = Player::new(MemoryStorage::default(), System, pbm::games::ALL);
//! let invitation = Invitation::new(&pbm::games::WINDMILLS, ann.fresh_seed()?);
//! let started = ann.start(&invitation, Thinking::default()).await?;
//! let played = ann.play(&started.delivery(), &TurnRequest::typed("b2")).await?;
//! println!("Send this: {}", played.game());
//!
//! // A second turn at the same point is refused.
//! assert!(ann.play(&started.delivery(), &TurnRequest::typed("b3")).await.is_err());
//! # Ok::<(), pbm::player::PlayerError>(())
//! # }).unwrap();
//! ```
//!
//! Each folder imports only from those above it:
//!
//! | Folder | Holds |
//! |---|---|
//! | `base` | storage, keys and errors |
//! | `record` | one game as it is stored, and the one merge through which anything comes into it |
//! | `status` | what a record comes to: its state, news and next steps |
//! | `people` | contacts, names and addresses |
//! | `actions` | open, start, move, resign, take back, rematch, put away, list, import and back up |

mod actions;
mod base;
mod people;
mod record;
mod status;

pub use actions::backup::{Backup, RestoreReport};
pub use actions::import::{Change, ImportConflict, ImportReport, ImportedGame};
pub use actions::key_link::{SeatOffer, SeatPlace};
pub use actions::listing::{GameSummary, Listing, Stage};
pub use actions::notebook::Notebook;
pub use actions::open_game::{OpenGame, OpenTakeback};
pub use actions::own_keys::KeyImport;
pub use actions::putting_away::Forgotten;
pub use actions::scores::{Rivalry, StandingsRow, Tally};
pub use actions::thinking::{Effort, Thinking};
pub use actions::turns::{MoveSource, Rehearsal, TurnRequest};
pub use base::error::{Damage, DamagedItem, PlayerError, TakebackError, UnreadableGame};
pub(crate) use base::extras::KeptOrders;
pub use base::extras::{TriedLine, Unsent};
pub(crate) use base::files::{FOLDERS, LEAGUES, from_json, to_json};
pub use base::memory::MemoryStorage;
pub use base::notice::Notice;
pub use base::player::{Environment, Player};
pub(crate) use base::secrecy::{loses_a_private_key, without_private_keys};
pub use base::storage::{Storage, StorageError};
pub use people::contacts::{Contact, Contacts};
pub(crate) use status::pairings::{Commitment, PairingTerms, Pairings};
pub(crate) use status::verifying::{Doubt, Verification, Version};
pub use status::{Blame, Closure, Ending, Group, News, Replacement, State, Status, Step};
