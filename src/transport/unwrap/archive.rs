//! Zip and gzip, within a bound on what they unpack to.

use std::io::{Cursor, Read};

use flate2::read::MultiGzDecoder;
use zip::ZipArchive;

use super::kind::{FileKind, SAMPLE_BYTES};
use super::{UnwrapLayer, Unwrapper};
use crate::transport::passage::{joined, quotable};
use crate::transport::{Unreadable, read_within};

/// The index of a zip is held in memory, at some hundred bytes an entry.
const MOST_ENTRIES: usize = 200_000;
/// What opening an entry counts for, so that very many empty ones come to the limit too.
const LEAST_CHARGE: usize = 1 << 10;

impl Unwrapper<'_> {
    pub(super) fn gzip(&mut self, bytes: &[u8], layer: UnwrapLayer) {
        if let Err(cause) = self.unpack(&mut MultiGzDecoder::new(bytes), None, layer) {
            self.gatherer.skip(layer.origin, cause);
        }
    }

    pub(super) fn zip(&mut self, bytes: &[u8], layer: UnwrapLayer) {
        if memchr::memmem::find_iter(bytes, b"PK\x01\x02").nth(MOST_ENTRIES).is_some() {
            return self.gatherer.skip(layer.origin, Unreadable::UnpacksTooLarge);
        }
        let Ok(mut archive) = ZipArchive::new(Cursor::new(bytes)) else {
            return self.give_up(bytes, layer, Unreadable::BrokenArchive);
        };
        for index in 0..archive.len() {
            if self.unpacking_left == 0 {
                return self.gatherer.skip(layer.origin, Unreadable::UnpacksTooLarge);
            }
            let name = archive.name_for_index(index).and_then(Result::ok).unwrap_or_default();
            let place = joined(&layer.origin.describe(), &quotable(&name));
            let entry_layer = layer.at(&place);
            let is_encrypted = archive.by_index_raw(index).is_ok_and(|entry| entry.encrypted());
            let unpacked = match archive.by_index(index) {
                Ok(entry) if entry.is_dir() => Ok(()),
                Ok(mut entry) => {
                    let size = entry.size();
                    self.unpack(&mut entry, Some(size), entry_layer)
                }
                Err(_) if is_encrypted => Err(Unreadable::Encrypted),
                Err(_) => Err(Unreadable::BrokenArchive),
            };
            if let Err(cause) = unpacked {
                self.gatherer.skip(entry_layer.origin, cause);
            }
        }
    }

    /// Reads one packed file, which may have stated its size.
    fn unpack(
        &mut self,
        packed: &mut dyn Read,
        size: Option<u64>,
        layer: UnwrapLayer,
    ) -> Result<(), Unreadable> {
        let limit = layer.room.min(self.unpacking_left);
        let mut bytes = Vec::new();
        let sampled = packed.take(SAMPLE_BYTES as u64).read_to_end(&mut bytes);
        // An export's photos and videos are not unpacked, so they may be any size.
        let is_media = matches!(FileKind::of_binary(&bytes), Some(FileKind::Media(_)));
        let fits = match sampled {
            Ok(_) if is_media => Ok(true),
            Ok(_) if size.is_some_and(|size| size > limit as u64) => Ok(false),
            Ok(_) => read_within(limit, packed, &mut bytes),
            Err(error) => Err(error),
        };
        let charge = if is_media { LEAST_CHARGE } else { bytes.len().max(LEAST_CHARGE) };
        self.unpacking_left = self.unpacking_left.saturating_sub(charge);
        if matches!(fits, Ok(false)) {
            return Err(Unreadable::UnpacksTooLarge);
        }
        // What came out before a fault may still hold logs.
        bytes.shrink_to_fit();
        self.open(&bytes, layer.inner(bytes.len()));
        fits.map(drop).map_err(|_| Unreadable::BrokenArchive)
    }
}
