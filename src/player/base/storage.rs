//! Where a player's things are kept.

/// Named items of bytes, such as files. A name is a word, or a folder, `/` and a word; `docs/files.md` lists them.
#[allow(async_fn_in_trait, reason = "a browser's futures are not Send, so none is asked to be")]
pub trait Storage {
    /// An item, or `None` if there is none of that name.
    async fn read(&self, name: &str) -> Result<Option<Vec<u8>>, StorageError>;

    /// The names within a folder, without the folder and in any order.
    async fn names(&self, folder: &str) -> Result<Vec<String>, StorageError>;

    /// Replaces an item whole, if it is still `expected`, and tells whether it was. `None` stands for no item.
    ///
    /// No other writer may come between the comparison and the write, and the write must be lasting before this
    /// is done. After an error the item is what it was.
    async fn replace(
        &self,
        name: &str,
        expected: Option<&[u8]>,
        new: Option<&[u8]>,
    ) -> Result<bool, StorageError>;

    /// Where a person finds an item, in words that are safe to print.
    fn place_of(&self, name: &str) -> String {
        name.to_owned()
    }
}

/// A storage cannot be read or written.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct StorageError(String);

impl StorageError {
    /// The message is shown to the player, so it should name the cause and the way out.
    pub fn new(message: impl Into<String>) -> Self {
        Self(message.into())
    }
}
