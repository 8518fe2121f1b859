use crate::game::{Chance, Rules, Setup, SetupError, Side};
use crate::log::{DiceKind, Header, Mode, PublicKey, Salt, SecretKey};

/// The terms of a new game.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Invitation {
    /// The game.
    pub rules: &'static Rules,
    /// Its options, by name. Those left out have their defaults.
    pub options: Vec<(String, String)>,
    /// The public seed of the dice.
    pub seed: [u8; 8],
    /// Who plays.
    pub mode: Mode,
    /// The kind of dice. By default they are sealed between two players, and otherwise open. A game with no
    /// chance has none, whatever is asked.
    pub dice: Option<DiceKind>,
    /// The side that the creator plays.
    pub side: Side,
    /// The only key that may take the other seat.
    pub invited: Option<PublicKey>,
}

impl Invitation {
    /// A two-player game with default options, in which the creator moves first and anyone may answer.
    pub fn new(rules: &'static Rules, seed: [u8; 8]) -> Self {
        Self {
            rules,
            options: Vec::new(),
            seed,
            mode: Mode::TwoPlayer,
            dice: None,
            side: Side::First,
            invited: None,
        }
    }

    /// Whether a game can be started on these terms.
    pub fn check(&self) -> Result<(), SetupError> {
        let anyone = SecretKey::from_bytes([0; 32]).public();
        setup_of(self.rules, &self.header(anyone, Salt::default())?).map(drop)
    }

    pub(super) fn header(&self, creator: PublicKey, salt: Salt) -> Result<Header, SetupError> {
        let dice = match (self.rules.chance, self.dice, self.mode) {
            (Chance::None, ..) => DiceKind::None,
            (_, Some(dice), _) => dice,
            (_, None, Mode::TwoPlayer) => DiceKind::Sealed,
            (_, None, _) => DiceKind::Open,
        };
        Ok(Header {
            game: self.rules.name.to_owned(),
            options: Setup::new(self.rules, &self.options, self.mode == Mode::Solo)?.listed(self.rules),
            seed: self.seed,
            mode: self.mode,
            dice,
            creator_side: self.side,
            creator,
            salt,
            invited: self.invited,
        })
    }
}

/// Whether the guest's first entry must be `join`, so that the entry which takes a seat settles no roll.
pub(super) fn opens_with_join(rules: &Rules, header: &Header) -> bool {
    rules.chance == Chance::Early && header.dice == DiceKind::Sealed
}

/// Checks a header, whether this program made it or another did.
pub(super) fn setup_of(rules: &Rules, header: &Header) -> Result<Setup, SetupError> {
    let setup = Setup::new(rules, &header.options, header.mode == Mode::Solo)?;
    let has_one_key = header.mode != Mode::TwoPlayer;
    let moves_second = header.creator_side == Side::Second;
    let faults = [
        (
            setup.listed(rules) != header.options,
            "Options are listed by name, and left out at their defaults.",
        ),
        (
            (rules.chance == Chance::None) != (header.dice == DiceKind::None),
            "The kind of dice does not fit the game.",
        ),
        (
            has_one_key && header.dice == DiceKind::Sealed,
            "Sealed dice need two players who send each other messages. Leave out --dice.",
        ),
        (has_one_key && header.invited.is_some(), "Only a game by message can invite someone."),
        (
            header.invited == Some(header.creator),
            "You cannot invite yourself. To play both sides, start a hotseat game.",
        ),
        (
            moves_second && matches!(header.mode, Mode::Solo | Mode::Hotseat),
            "In a solo or hotseat game there is no one else to move first.",
        ),
        (
            moves_second && opens_with_join(rules, header),
            "In this game whoever invites must move first, since the dice set up the board. Move first, or let your \
             friend start the game.",
        ),
    ];
    match faults.into_iter().find(|(applies, _)| *applies) {
        Some((_, fault)) => Err(SetupError(fault.to_owned())),
        None => Ok(setup),
    }
}
