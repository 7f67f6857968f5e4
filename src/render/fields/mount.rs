//! What is mounted on an entry, as in `/dev/sda1 (ext4, ro)`.

use super::field::Field;
use crate::entry::Mount;
use crate::facts::Facts;
use crate::text::theme::Role;

/// The options that keep a user from doing what the mode allows.
const RESTRICTIONS: [&[u8]; 3] = [b"ro", b"noexec", b"nosuid"];

pub const MOUNT: Field = Field {
    json_keys: Some(|object, row, _| {
        if let Some(mount) = row.lookups().and_then(|lookups| lookups.mount) {
            object.file_name("mount_source", mount.source);
            object.text("mount_type", mount.file_system);
            object.texts("mount_options", &mut options_of(mount));
        }
    }),
    is_hidden_if_empty: true,
    suits_short_formats: true,
    ..Field::text("mount", "Mount", Facts::MOUNT, |table, row, _| {
        let mount = row.lookups()?.mount?;
        let mut words = vec![mount.file_system];
        words.extend(options_of(mount).filter(|option| RESTRICTIONS.contains(option)));
        table.push_untrusted(&[mount.source, b" (", &words.join(&b", "[..]), b")"].concat());
        Some(Role::Note)
    })
};

fn options_of(mount: Mount<'_>) -> impl Iterator<Item = &[u8]> {
    mount.options.split(|&byte| byte == b',')
}
