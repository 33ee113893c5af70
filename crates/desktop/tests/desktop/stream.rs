//! Files that grow.

use std::fs;

use hadal_desktop::storage::{STREAM_BUFFER_BYTES, Storage, Trouble};
use tempfile::TempDir;

use crate::allocations_in;
use crate::scores::troubles;

#[test]
fn each_file_gets_its_own_bytes_with_no_allocation_and_no_overwriting() {
    let (folder, storage) = (TempDir::new().unwrap(), Storage::new());
    let stream = storage.stream(folder.path());
    let allocations = allocations_in(|| {
        stream.append(b"before any file");
        for run in [1, 2] {
            stream.begin(format_args!("stage-{}.replay", 1));
            (0..1000).for_each(|_| stream.append(&[run; 3]));
        }
        stream.end();
        stream.append(b"after the end");
    });
    drop(stream);
    assert_eq!((allocations, troubles(&storage)), (0, vec![]));
    assert_eq!(fs::read(folder.path().join("stage-1.replay")).unwrap(), [1; 3000]);
    assert_eq!(fs::read(folder.path().join("stage-1-2.replay")).unwrap(), [2; 3000]);
}

#[test]
fn file_may_be_longer_than_the_buffer() {
    let (folder, storage) = (TempDir::new().unwrap(), Storage::new());
    let stream = storage.stream(folder.path());
    stream.begin("long");
    for _ in 0..3 {
        stream.append(&vec![1; STREAM_BUFFER_BYTES]);
        stream.flush();
    }
    assert_eq!(fs::read(folder.path().join("long")).unwrap().len(), 3 * STREAM_BUFFER_BYTES);
}

#[test]
fn overflow_ends_the_file_without_a_gap_and_the_next_file_is_whole() {
    let (folder, storage) = (TempDir::new().unwrap(), Storage::new());
    let stream = storage.stream(folder.path());
    stream.begin("first");
    stream.append(b"head");
    stream.append(&vec![0; STREAM_BUFFER_BYTES + 1]);
    stream.append(b"tail");
    stream.begin("second");
    stream.append(b"whole");
    drop(stream);
    assert_eq!(troubles(&storage), [Trouble::NotSaved]);
    assert_eq!(fs::read(folder.path().join("first")).unwrap(), b"head");
    assert_eq!(fs::read(folder.path().join("second")).unwrap(), b"whole");
}

#[test]
fn name_that_is_no_plain_file_name_is_refused() {
    for name in ["", "..", "../outside", &"x".repeat(129)] {
        let (folder, storage) = (TempDir::new().unwrap(), Storage::new());
        storage.stream(&folder.path().join("replays")).begin(name);
        assert_eq!(troubles(&storage), [Trouble::NotSaved], "{name}");
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 0, "{name}");
    }
}
