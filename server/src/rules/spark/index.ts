import type { Rule } from "../rule";
import { brokenRegistrator } from "./broken-registrator";
import { closureNotSerializable } from "./closure-not-serializable";
import { encoderCannotRead } from "./encoder-cannot-read";
import { encoderLosesData } from "./encoder-loses-data";
import { incompleteRegistrations } from "./incomplete-registrations";
import { javaSerialization } from "./java-serialization";
import { kryoBufferForModel } from "./kryo-buffer-for-model";
import { kryoBufferOverflow } from "./kryo-buffer-overflow";
import { kryoCannotSerialize } from "./kryo-cannot-serialize";
import { kryoWithMemoryOnly } from "./kryo-with-memory-only";
import { kryoWithoutRdds } from "./kryo-without-rdds";
import { lazyMapView } from "./lazy-map-view";
import { nestedOperation } from "./nested-operation";
import { noEncoder } from "./no-encoder";
import { notSerializable } from "./not-serializable";
import { parentNotSerializable } from "./parent-not-serializable";
import { pythonCannotPickle } from "./python-cannot-pickle";
import { pythonDriverCall } from "./python-driver-call";
import { pythonStorageLevel } from "./python-storage-level";
import { pythonTypeObject } from "./python-type-object";
import { pythonUdfNumpy } from "./python-udf-numpy";
import { pythonUdfResult } from "./python-udf-result";
import { registrationNotRequired } from "./registration-not-required";
import { typeName } from "./type-name";
import { udfDataType } from "./udf-data-type";
import { unregisteredClass } from "./unregistered-class";
import { unusedRegistrator } from "./unused-registrator";

export const SPARK_RULES: readonly Rule[] = [
  closureNotSerializable,
  parentNotSerializable,
  encoderLosesData,
  noEncoder,
  encoderCannotRead,
  pythonCannotPickle,
  pythonDriverCall,
  pythonStorageLevel,
  pythonTypeObject,
  pythonUdfNumpy,
  pythonUdfResult,
  typeName,
  udfDataType,
  brokenRegistrator,
  incompleteRegistrations,
  javaSerialization,
  kryoBufferForModel,
  kryoBufferOverflow,
  kryoCannotSerialize,
  kryoWithMemoryOnly,
  kryoWithoutRdds,
  lazyMapView,
  nestedOperation,
  notSerializable,
  registrationNotRequired,
  unregisteredClass,
  unusedRegistrator,
];
