use crate::log::StatementError;
use crate::player::PlayerError;

/// Why a league's text cannot be used, or why something in a league was refused.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error(transparent)]
pub struct LeagueError(pub(crate) Cause);

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Cause {
    #[error(transparent)]
    Player(PlayerError),
    #[error(transparent)]
    Text(StatementError),
    #[error("This {text} is signed, but breaks the rules: {fault}.")]
    Illegal { text: &'static str, fault: String },
    #[error("This league cannot be signed: {0}.")]
    BadPlan(String),
    #[error("This ruling cannot be signed: {0}.")]
    BadRuling(String),
    #[error("The league {league} plays \"{game}\", which this pbm does not know. Update pbm to read it.")]
    UnknownGame { league: String, game: String },
    #[error("This ruling for {league} is signed by key {signer}, who is not its organiser. It is left out.")]
    NotByOrganiser { league: String, signer: String },
    #[error("Only the organiser of {league} can make a ruling, and you do not have their key, {organiser}.")]
    NotOrganiser { league: String, organiser: String },
    #[error("You have no league \"{0}\". First open the organiser's message that started it.")]
    NoSuchLeague(String),
    #[error("That could be any of these leagues. Give its id.\n  {}", .0.join("\n  "))]
    SeveralLeagues(Vec<String>),
    #[error("{league} has the pairings 1 to {count}.")]
    NoSuchPairing { league: String, count: usize },
    #[error("{league} has no member \"{name}\".")]
    NoSuchMember { league: String, name: String },
    #[error("{pairing} is between two other members. If you are one of them, your key is on another device.")]
    NotYours { pairing: String },
    #[error("{pairing} is for {first} to start. Open their invitation when it comes.")]
    TheirStart { pairing: String, first: String },
    #[error(
        "{pairing} was started before one of its players got a new key, and you do not have that game. Open its \
         newest message."
    )]
    StartedElsewhere { pairing: String },
    #[error("{pairing} has been decided by a ruling, so there is nothing to play.")]
    Ruled { pairing: String },
    #[error(
        "There is no contact \"{0}\". Ask for their sign-up, which pbm id --name NAME prints, and give it to \
         pbm contact.\nIf it is you, first run that yourself."
    )]
    NoSuchContact(String),
    #[error(
        "The list of members could mean {one} or {other}. In place of that name, give the whole key that pbm contact \
         shows."
    )]
    TwoReadings { one: String, other: String },
    #[error("The league {name} has been put away. To bring it back: pbm league show {id}")]
    PutAway { name: String, id: String },
    #[error("Choose your name first. A sign-up is your name and your public key.")]
    NoName,
}

impl LeagueError {
    /// The class of failure, as `--json` names it.
    pub fn kind(&self) -> &'static str {
        match &self.0 {
            Cause::Player(error) => error.kind(),
            Cause::Text(error) => error.kind(),
            Cause::Illegal { .. } | Cause::NotByOrganiser { .. } => "illegal-league",
            Cause::UnknownGame { .. } => "newer",
            Cause::NoSuchLeague(_) | Cause::PutAway { .. } => "no-league",
            Cause::SeveralLeagues(_) => "several-leagues",
            Cause::NotOrganiser { .. } | Cause::NotYours { .. } => "not-your-seat",
            Cause::TheirStart { .. } => "not-your-turn",
            Cause::StartedElsewhere { .. } => "stale",
            Cause::Ruled { .. } => "game-over",
            Cause::BadPlan(_)
            | Cause::BadRuling(_)
            | Cause::NoSuchPairing { .. }
            | Cause::NoSuchMember { .. }
            | Cause::NoSuchContact(_)
            | Cause::TwoReadings { .. }
            | Cause::NoName => "usage",
        }
    }

    /// The player's own error, if that is what this is. A front end may know a way out of it.
    pub fn of_player(&self) -> Option<&PlayerError> {
        if let Cause::Player(error) = &self.0 { Some(error) } else { None }
    }
}

impl From<Cause> for LeagueError {
    fn from(cause: Cause) -> Self {
        Self(cause)
    }
}

impl From<PlayerError> for LeagueError {
    fn from(error: PlayerError) -> Self {
        Self(Cause::Player(error))
    }
}
