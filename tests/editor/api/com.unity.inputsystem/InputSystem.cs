using System.Collections.Generic;
using Unity.Collections;
using UnityEngine.InputSystem.LowLevel;

namespace UnityEngine.InputSystem.LowLevel
{
    public struct InputEventPtr
    {
        internal InputDevice Device;
        internal Dictionary<InputControl, object> State;
    }

    public struct StateEvent
    {
        /// <summary>It copies the device as it is, without the events that are still queued.</summary>
        public static NativeArray<byte> From(InputDevice device, out InputEventPtr eventPtr, Allocator allocator = Allocator.Temp)
        {
            eventPtr = new InputEventPtr { Device = device, State = new(device.State) };
            return default;
        }
    }
}

namespace UnityEngine.InputSystem
{
    public class InputSettings
    {
        public enum BackgroundBehavior { ResetAndDisableNonBackgroundDevices, ResetAndDisableAllDevices, IgnoreFocus }

        public enum EditorInputBehaviorInPlayMode { PointersAndKeyboardsRespectGameViewFocus, AllDevicesRespectGameViewFocus, AllDeviceInputAlwaysGoesToGameView }

        public BackgroundBehavior backgroundBehavior { get; set; }
        public EditorInputBehaviorInPlayMode editorInputBehaviorInPlayMode { get; set; }
    }

    /// <summary>Queued events reach the game at its next frame. Without focus they are dropped, unless the settings say otherwise.</summary>
    public static class InputSystem
    {
        internal static readonly List<InputDevice> Devices = new() { new Keyboard(), new Mouse() };

        static readonly List<InputEventPtr> Queue = new();

        static InputSystem() => StandIn.Scripts.FrameBegan += Update;

        public static InputSettings settings { get; set; } = new();

        public static TDevice AddDevice<TDevice>(string name = null) where TDevice : InputDevice
        {
            var device = System.Activator.CreateInstance<TDevice>();
            Devices.Add(device);
            return device;
        }

        public static void RemoveDevice(InputDevice device) => Devices.Remove(device);

        public static void EnableDevice(InputDevice device) => device.Disabled = false;

        public static void QueueEvent(InputEventPtr eventPtr) => Queue.Add(new InputEventPtr { Device = eventPtr.Device, State = new(eventPtr.State) });

        static void Update()
        {
            bool ignoresFocus = settings.backgroundBehavior == InputSettings.BackgroundBehavior.IgnoreFocus;
            bool heard = Application.isFocused
                || (ignoresFocus && settings.editorInputBehaviorInPlayMode == InputSettings.EditorInputBehaviorInPlayMode.AllDeviceInputAlwaysGoesToGameView);
            foreach (var device in Devices)
            {
                device.Disabled = !Application.isFocused && (device.Disabled || !ignoresFocus);
                device.Previous = new(device.State);
                if (device is Mouse mouse) (mouse.State[mouse.delta], mouse.State[mouse.scroll]) = (Vector2.zero, Vector2.zero);
            }
            foreach (var queued in Queue.FindAll(queued => heard && !queued.Device.Disabled)) queued.Device.State = queued.State;
            Queue.Clear();
        }
    }
}
