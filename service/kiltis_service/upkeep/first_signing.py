"""What a node does about keys before it serves."""

from kiltis_infra.errors import StartupError
from kiltis_infra.evidence.keys import KeyDirectory
from kiltis_service.live.sealer import Sealer
from kiltis_service.logs import logger


async def take_up_signing(sealer: Sealer, keys: KeyDirectory) -> None:
    """Publish the node's key, and sign the streams from before the upgrade.

    The list of keys in the directory shows that this was done. The database cannot show it: whoever can edit
    that could make any stream look old, and have it signed.
    """
    done_before = keys.known_keys_file.exists()
    await sealer.public_keys.publish_own()
    if unsigned := await sealer.upgrade.count_unsigned():
        if done_before:
            raise StartupError(
                f"The database has {unsigned:,} unsigned streams from an earlier version, but these keys have"
                " signed such streams before. If you have just restored a backup from that version, delete"
                f" {keys.known_keys_file} and start again. If not, somebody has edited the database."
            )
        logger.info("signing streams for the upgrade", streams_left=unsigned)
        await sealer.upgrade.sign_all(sealer.signer)
    try:
        keys.remember(sealer.signer.public_key)
    except StartupError:
        logger.warning("the keys directory cannot be written, so give `kiltis check` every key with --key")
