//! What a screen asks of the app.

use super::reading::Reading;
use crate::game::Rules;
use crate::session::{Press, Terms};

/// What a screen cannot do for itself.
pub enum AppRequest {
    Menu,
    Standings,
    NewGame(&'static Rules, Press),
    Start(Terms),
    OpenStored(String),
    Paste(String),
    RunTask,
    Read(Reading),
    Review,
    NextGame,
    Copy,
    PutAway(String),
}
