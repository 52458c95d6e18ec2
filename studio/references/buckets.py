"""Files in an S3-compatible bucket. No address of one is ever handed out, so it stays private."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

from boto3.exceptions import Boto3Error
from boto3.s3.transfer import TransferConfig
from botocore.config import Config
from botocore.exceptions import BotoCoreError, ClientError, NoCredentialsError
from storages.backends.s3 import S3Storage

from studio.references.storage import Guarded, Stored


class Bucket(Guarded, S3Storage):
    failures = (OSError, Boto3Error, BotoCoreError, ClientError)

    def get_default_settings(self) -> dict[str, Any]:
        return super().get_default_settings() | {
            "file_overwrite": False,  # An import saves each of its files under the same name.
            "max_memory_size": 1024 * 1024,  # The default holds a file of any size in memory.
            "transfer_config": TransferConfig(use_threads=False),
            "client_config": Config(
                signature_version="s3v4",
                connect_timeout=5,
                read_timeout=30,
                retries={"mode": "standard", "total_max_attempts": 3},
                max_pool_connections=50,
                # Many compatible servers refuse the newer checksums.
                request_checksum_calculation="when_required",
                response_checksum_validation="when_required",
            ),
        }

    @cached_property
    def connection(self) -> Any:
        """One for all threads, as making it is slow. Only its client is used, which is safe."""
        return super().connection

    def cause_of(self, error: Exception) -> str:
        if isinstance(error, ClientError):
            return f"it answered “{error.response['Error'].get('Message') or 'No'}”"
        if isinstance(error, NoCredentialsError):
            return "no key is set for it"
        return super().cause_of(error) if isinstance(error, OSError) else "it did not answer"

    def delete(self, name: str) -> None:
        with self.guarding("The file was not deleted"):
            super().delete(name)

    def listdir(self, path: str) -> tuple[list[str], list[str]]:
        with self.guarding("The files cannot be listed"):
            return S3Storage.listdir(self, path)

    def walk(self) -> Iterator[Stored]:
        prefix = self.location and f"{self.location}/"
        with self.guarding("The files cannot be listed"):
            for each in self.bucket.objects.filter(Prefix=prefix):
                if not each.key.endswith("/"):  # Some tools make these, to stand for folders.
                    yield Stored(each.key.removeprefix(prefix), each.size, each.last_modified)
