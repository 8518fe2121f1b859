//! What a screen asks of the app.

use super::reading::Reading;
use crate::game::Rules;
use crate::session::{Press, Task, Terms};

/// What a screen cannot do for itself.
pub enum Errand {
    Menu,
    Standings,
    NewGame(&'static Rules, Press),
    Start(Terms),
    OpenStored(String),
    Paste(String),
    Run(Task),
    Read(Reading),
    Copy,
    PutAway(String),
}
