use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use super::storage::{Storage, StorageError};

/// A storage that lasts as long as the program. Its clones share their items, as two runs share a folder.
#[derive(Clone, Default)]
pub struct MemoryStorage(Rc<RefCell<BTreeMap<String, Vec<u8>>>>);

impl Storage for MemoryStorage {
    async fn read(&self, name: &str) -> Result<Option<Vec<u8>>, StorageError> {
        Ok(self.0.borrow().get(name).cloned())
    }

    async fn names(&self, folder: &str) -> Result<Vec<String>, StorageError> {
        let within = |name: &String| Some(name.strip_prefix(folder)?.strip_prefix('/')?.to_owned());
        Ok(self.0.borrow().keys().filter_map(within).collect())
    }

    async fn replace(
        &self,
        name: &str,
        expected: Option<&[u8]>,
        new: Option<&[u8]>,
    ) -> Result<bool, StorageError> {
        let mut items = self.0.borrow_mut();
        if items.get(name).map(Vec::as_slice) != expected {
            return Ok(false);
        }
        match new {
            Some(bytes) => items.insert(name.to_owned(), bytes.to_vec()),
            None => items.remove(name),
        };
        Ok(true)
    }
}

/// Shows the names only, since one item is a private key.
impl std::fmt::Debug for MemoryStorage {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_list().entries(self.0.borrow().keys()).finish()
    }
}
