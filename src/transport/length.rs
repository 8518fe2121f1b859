//! When a message is too long for a chat.

/// Signal folds a longer message on iOS. On Android it folds at 1,000, and a tap then opens the cut link.
const LONGEST_UNFOLDED: usize = 512;
/// Discord takes no more.
const LONGEST_IN_A_CHAT: usize = 2000;

/// A message that some chats would not deliver whole. It displays as the warning for its sender.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LongMessage {
    /// It holds a link, which a chat may cut where it folds the message.
    #[error(
        "This message has {characters} characters. Some chats fold one after 512, and a tap may then open a cut \
         link. If so, your friend should unfold the message, or copy all of it into the page."
    )]
    #[non_exhaustive]
    Folded {
        /// Its length.
        characters: usize,
    },
    /// A chat may refuse it.
    #[error(
        "This message has {characters} characters, and some chats take only 2,000. Send it as a file or by mail."
    )]
    #[non_exhaustive]
    Refused {
        /// Its length.
        characters: usize,
    },
}

impl LongMessage {
    /// Judges all that is to be sent: a log or a link, with any words round it.
    pub fn of(message: &str) -> Option<Self> {
        let characters = message.chars().count();
        let holds_link = message.contains("#pbm1/");
        if characters > LONGEST_IN_A_CHAT {
            Some(Self::Refused { characters })
        } else if characters > LONGEST_UNFOLDED && holds_link {
            Some(Self::Folded { characters })
        } else {
            None
        }
    }
}
