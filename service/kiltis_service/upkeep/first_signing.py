"""What a node does about keys before it serves."""

from kiltis_infra.errors import StartupError
from kiltis_infra.evidence.keys import KeyDirectory
from kiltis_service.live.sealer import Sealer
from kiltis_service.logs import logger
from kiltis_service.text import counted


async def take_up_signing(sealer: Sealer, keys: KeyDirectory) -> None:
    """Publish the node's key, and sign the streams from before the upgrade.

    The list of keys in the directory shows that this was done. The database alone cannot show it: whoever can
    edit that could make every stream look old, and have it signed.
    """
    # Both before the count, since another node may be finishing this very work.
    done_before = keys.has_served
    served_since = await sealer.upgrade.count_unsigned() and await sealer.upgrade.has_later_events()
    await sealer.public_keys.publish_own()
    if unsigned := await sealer.upgrade.count_unsigned():
        found = f"The database has {counted(unsigned, 'unsigned stream')} from an earlier version"
        if served_since:
            raise StartupError(
                f"{found}, though it has been served since. So somebody has edited the database."
                " Run `kiltis check`, and restore a backup."
            )
        if done_before:
            raise StartupError(
                f"{found}, but these keys have signed such streams before. If you have just restored a backup"
                f" from that version, delete {keys.known_keys_file} and start again. If not, somebody has"
                " edited the database."
            )
        logger.info("signing streams for the upgrade", streams_left=unsigned)
        await sealer.upgrade.sign_all(sealer.signer)
    try:
        keys.remember(sealer.signer.public_key)
    except StartupError:
        logger.warning("the keys directory cannot be written, so give `kiltis check` every key with --key")
