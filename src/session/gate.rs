//! Whether a press can be a player's answer to what is on the screen.
//!
//! A signature cannot be withdrawn, so nothing is signed by keys typed ahead, a key held down, text pasted as keys,
//! or the second half of a double click.

use std::time::Duration;

/// How long a confirmation must be on the screen if it came by itself, as with a new position. It is also the
/// longest gap within a double click.
const SETTLE: Duration = Duration::from_millis(400);
/// Nobody reads a move in less time than this after the key before.
const BURST: Duration = Duration::from_millis(70);

/// How and when an input was given. Times count from any one moment that the front end chooses.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Press {
    at: Duration,
    device: Device,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Device {
    Key,
    HeldKey,
    Pointer { x: i32, y: i32 },
}

impl Press {
    /// A key, at the time when it went down. That may be long before the front end got round to it.
    pub fn key(at: Duration) -> Self {
        Self { at, device: Device::Key }
    }

    /// A key that repeats because it is held down.
    pub fn held_key(at: Duration) -> Self {
        Self { at, device: Device::HeldKey }
    }

    /// A click or a tap. `x` and `y` are in units of about a character's size, so that the two halves of a double
    /// tap differ by at most 1.
    pub fn pointer(at: Duration, x: i32, y: i32) -> Self {
        Self { at, device: Device::Pointer { x, y } }
    }

    /// This press, for a key that was part of a paste.
    pub(crate) fn never_confirming(self) -> Self {
        Self::held_key(self.at)
    }

    pub(super) fn is_by_pointer(self) -> bool {
        matches!(self.device, Device::Pointer { .. })
    }

    /// Whether this only carries on from the press before.
    fn runs_on_from(self, before: Self) -> bool {
        let gap = self.at.saturating_sub(before.at);
        match (self.device, before.device) {
            (Device::Key, Device::Key | Device::HeldKey) => gap < BURST,
            (Device::Pointer { x, y }, Device::Pointer { x: x_before, y: y_before }) => {
                gap < SETTLE && x.abs_diff(x_before) <= 1 && y.abs_diff(y_before) <= 1
            }
            _ => false,
        }
    }
}

/// What a press may do.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Clearance {
    /// It came before the position was on the screen.
    Nothing,
    /// Anything but confirming.
    Steer,
    Confirm,
}

#[derive(Debug, Clone, Copy)]
enum Visibility {
    /// It is on the screens from this serial number on, and none of them is up yet.
    From(u32),
    Since(Duration),
}

impl Visibility {
    fn show(&mut self, serial: u32, at: Duration) {
        if matches!(*self, Self::From(first) if first <= serial) {
            *self = Self::Since(at);
        }
    }

    fn has_lasted(self, length: Duration, by: Duration) -> bool {
        matches!(self, Self::Since(start) if start.saturating_add(length) <= by)
    }
}

#[derive(Debug, Clone)]
pub(crate) struct Gate {
    serial: u32,
    position: Visibility,
    confirmation: Visibility,
    /// How long the confirmation must have been up.
    notice: Duration,
    last_press: Option<Press>,
}

impl Gate {
    pub const TOO_SOON: &str = "That came too soon, so nothing was played. Check the board, and press again.";

    pub fn new() -> Self {
        let unseen = Visibility::From(0);
        Self { serial: 0, position: unseen, confirmation: unseen, notice: SETTLE, last_press: None }
    }

    /// For a screen that the player has asked for with this press, or that came by itself.
    pub fn after(press: Option<Press>) -> Self {
        Self { last_press: press, notice: press.map_or(SETTLE, |_| Duration::ZERO), ..Self::new() }
    }

    pub fn serial(&self) -> u32 {
        self.serial
    }

    /// There is a new position, which the player has not steered to.
    pub fn position_changed(&mut self) {
        self.confirmation_hidden();
        self.position = Visibility::From(self.serial);
    }

    /// The player has changed what confirming would do, and so expects to be asked.
    pub fn confirmation_changed(&mut self) {
        self.serial += 1;
        self.confirmation = Visibility::From(self.serial);
        self.notice = Duration::ZERO;
    }

    pub fn confirmation_hidden(&mut self) {
        self.confirmation_changed();
        self.notice = SETTLE;
    }

    pub fn shown(&mut self, serial: u32, at: Duration) {
        self.position.show(serial, at);
        self.confirmation.show(serial, at);
    }

    pub fn is_position_shown(&self) -> bool {
        matches!(self.position, Visibility::Since(_))
    }

    /// Every press must pass here, whatever it means.
    pub fn admit(&mut self, press: Press) -> Clearance {
        let before = self.last_press.replace(press);
        let is_deliberate =
            press.device != Device::HeldKey && !before.is_some_and(|before| press.runs_on_from(before));
        if !self.position.has_lasted(Duration::ZERO, press.at) {
            Clearance::Nothing
        } else if is_deliberate && self.confirmation.has_lasted(self.notice, press.at) {
            Clearance::Confirm
        } else {
            Clearance::Steer
        }
    }
}
