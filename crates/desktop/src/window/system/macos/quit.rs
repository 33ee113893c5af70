//! Cmd-Q, Quit in the Dock and log-off. minifb leaves them to AppKit, which ends the process on the
//! spot. Here they close the window instead, so that the game ends in its own way.

use std::cell::Cell;

use objc2::rc::Retained;
use objc2::runtime::{NSObject, NSObjectProtocol, ProtocolObject};
use objc2::{DefinedClass, MainThreadMarker, MainThreadOnly, define_class, msg_send};
use objc2_app_kit::{NSApplication, NSApplicationDelegate, NSApplicationTerminateReply};

define_class!(
    // SAFETY: NSObject asks nothing of a subclass, and this one has no Drop.
    #[unsafe(super(NSObject))]
    #[thread_kind = MainThreadOnly]
    #[ivars = Cell<bool>]
    pub struct QuitListener;

    // SAFETY: NSObject implements it.
    unsafe impl NSObjectProtocol for QuitListener {}

    // SAFETY: the method has the protocol's own signature.
    unsafe impl NSApplicationDelegate for QuitListener {
        #[unsafe(method(applicationShouldTerminate:))]
        fn should_terminate(&self, _: &NSApplication) -> NSApplicationTerminateReply {
            self.ivars().set(true);
            NSApplicationTerminateReply::TerminateCancel
        }
    }
);

impl QuitListener {
    /// It listens for as long as it is kept.
    pub fn install(main_thread: MainThreadMarker) -> Retained<Self> {
        let listener = Self::alloc(main_thread).set_ivars(Cell::new(false));
        // SAFETY: NSObject's `init` takes nothing and gives the object.
        let listener: Retained<Self> = unsafe { msg_send![super(listener), init] };
        let application = NSApplication::sharedApplication(main_thread);
        application.setDelegate(Some(ProtocolObject::from_ref(&*listener)));
        listener
    }

    pub fn was_asked(&self) -> bool {
        self.ivars().get()
    }
}
